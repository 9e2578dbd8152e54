"""The GitHub Action: inputs, outputs, the summary, annotations and the comment."""
