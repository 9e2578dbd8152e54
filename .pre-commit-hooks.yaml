- id: linkcheck
  name: linkcheck
  description: Check the local links and anchors of the repository's Markdown.
  # The whole repository, and on every commit: deleting a file or a heading breaks links in files that did not change.
  entry: linkcheck --no-external
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"

- id: linkcheck-staged
  name: linkcheck (what this commit breaks)
  description: Fail only on the local links and anchors that the staged change breaks.
  entry: linkcheck --no-external --staged
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
