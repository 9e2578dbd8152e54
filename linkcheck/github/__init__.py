"""The GitHub Action: inputs, outputs, the summary, annotations, and what it posts through GitHub's API."""
