"""The parts of the HTML report: its headline, its data, and the script and style that show them."""
