from linkcheck.cli.main import run

run()
