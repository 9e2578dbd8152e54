"""Why a link was skipped, for a reader who has not seen the manual."""

from linkcheck.model.reasons import Skip

WHY_SKIPPED: dict[str, str] = {
    Skip.SCHEME: "Links that are not to a page or a file, such as mailto: and tel:.",
    Skip.FORM: "Where forms are sent. A request could change something there.",
    Skip.HINT: "Hosts that a page tells the browser to connect to early.",
    Skip.EXCLUDED: "URLs that match an exclude pattern.",
    Skip.IGNORED: "Links that a comment or an attribute in their file says to ignore.",
    Skip.OUTSIDE_CONTENT: "Links outside the part of the page that --content selects.",
    Skip.EXTERNAL: "Links to other sites, which this run was set to leave out.",
    Skip.UNCHANGED: "Links to other sites that this change did not add.",
    Skip.ROBOTS: "URLs that the site's robots.txt disallows. To check them, use --ignore-robots.",
    Skip.PRIVATE_ADDRESS: "URLs on localhost or a private network. To check them, use --allow-private.",
    Skip.OUTSIDE_ROOT: "Links that lead out of the site or the folder that was checked.",
    Skip.ACTION: "Links that may change something, such as log out, edit or delete.",
    Skip.EXAMPLE: "URLs on domains that are reserved for examples, such as example.com.",
    Skip.TEMPLATE: "Links with a placeholder that is filled in later, such as {{ url }}.",
    Skip.TRAP: "URLs in a series that seems endless, as in a calendar or a list with filters.",
    Skip.NOT_REACHED: "URLs that were still waiting when the run stopped.",
}
