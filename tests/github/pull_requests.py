def pull_request(workspace, base, head, meanwhile):
    """Leave the workspace on the merge commit, and return what the runner would say of it."""
    workspace.commit(base)
    workspace.git("switch", "--create", "topic")
    head_sha = workspace.commit(head)
    workspace.git("switch", "main")
    workspace.commit(meanwhile)
    workspace.git("merge", "--no-ff", "--no-edit", "topic")
    event = {"pull_request": {"number": 7, "base": {"ref": "main"}, "head": {"sha": head_sha}}}
    return {"event": event, "GITHUB_SHA": workspace.git("rev-parse", "HEAD")}
