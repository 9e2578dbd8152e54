"""Telling test data and other people's code from a repository's own documents."""

_FOLDERS = {
    *("fixtures", "fixture", "__fixtures__", "testdata", "test-data", "test_data", "test-fixtures", "test_fixtures"),
    *("__snapshots__", "__mocks__", "__tests__", "vendor", "vendored", "_vendor"),
    *("third_party", "third-party", "thirdparty", "3rdparty"),
}
_TEST_FOLDERS = {"test", "tests"}  # Their own README is a document, which says how to run them.


def is_test_data(path: str, top: str) -> bool:
    """Say whether a file lies in a folder of test data below `top`."""
    *folders, name = path.removeprefix(top).lower().strip("/").split("/")
    if folders and folders[-1] in _TEST_FOLDERS and name.startswith("readme."):
        folders.pop()
    return any(each in _FOLDERS or each in _TEST_FOLDERS for each in folders)
