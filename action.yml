name: linkcheck
description: Check the links of a site generator's sources, Markdown, a built folder or a live site, and annotate the line to edit.
branding:
  icon: link
  color: green

# Settings have no defaults here. An input that is left empty is taken from linkcheck.toml.
inputs:
  targets:
    description: URLs, folders, files or globs to check. One per line.
  format:
    description: The format of the report on stdout.
  output:
    description: Also write a report to this file. Its ending picks the format. One per line.
  fail-on:
    description: The least severity that fails the run.
  severity:
    description: Give a reason another severity, or ignore it. One per line.
  verbose:
    description: List every link of each finding, and say on stderr what happened to each request.
  quiet:
    description: Show no progress and no hints on stderr.
  exclude:
    description: Skip links whose resolved URL, or path, matches anywhere. One per line.
  include:
    description: Check these links even if they are excluded, or look like an action, an example or a trap. One per line.
  exclude-page:
    description: Do not read these pages. Links to them are still checked. One per line.
  exclude-path:
    description: Do not read these files (gitignore syntax). One per line.
  content:
    description: Report only on the links inside this CSS selector.
  redirect-map:
    description: A CSV file of old URLs and the new ones they must end at.
  remap:
    description: "'REGEX REPLACEMENT': look matching URLs up elsewhere. One per line."
  generator:
    description: "DIR=NAME: the site generator that builds a folder. One per line."
  plugins:
    description: "Say what a plugin may do: routes, anchors, links, a glob of routes, or nothing. One NAME=EFFECT ... per line."
  external:
    description: Request links that lead outside the site.
  fragments:
    description: "Check #fragments."
  text-fragments:
    description: "Also look for the text of #:~:text= on its page."
  pdf:
    description: Also read the PDF files that the site links to for links.
  archive:
    description: Suggest the Wayback Machine's copy of each dead link to another host.
  depth:
    description: Read pages at most this many clicks from the start. -1 is no limit.
  max-pages:
    description: Stop reading pages here. The run is then incomplete.
  max-time:
    description: Stop after this many seconds. The run is then incomplete.
  site-url:
    description: Where the folder or preview server will be published.
  sitemap:
    description: Also start from the URLs in the site's sitemap.xml.
  concurrency:
    description: Requests in flight, in all.
  per-host:
    description: "Requests at once to a host. Unset: as many as the site bears, and 4 to others."
  delay:
    description: Milliseconds between the starts of requests to one host.
  timeout:
    description: Seconds for one request and its body.
  retries:
    description: More tries after a timeout, a dropped connection, 408, 429 or 5xx.
  header:
    description: "'Name: value' for the site, or 'host=Name: value' for one host. One per line."
  cookies:
    description: A file of cookies, as curl writes it. They count as credentials.
  logged-in:
    description: Text that the start page shows only if the login works. Without it the run is incomplete.
  user-agent:
    description: The User-Agent header.
  accept:
    description: Statuses to count as working, such as 403 or 500-599. One per line.
  hosts:
    description: "Give one host its own accept, fragments, timeout, delay or per-host. One NAME KEY=VALUE ... per line."
  insecure:
    description: Do not verify TLS certificates.
  ignore-robots:
    description: Do not obey the site's robots.txt.
  allow-private:
    description: Also request addresses that are not globally routable.
  sources:
    description: The folder of the site's sources, to report the author's line.
  since:
    description: Findings that this git revision already had do not fail the run.
  baseline:
    description: Findings in this earlier JSON report do not fail the run.
  fix:
    description: Apply the certain suggestions to the source files.
  diff:
    description: Print those fixes as a patch, and change nothing.
  unsafe-fixes:
    description: Also fix by near matches, archived copies and other hosts' permanent redirects.
  store:
    description: An SQLite file for working external links and the crawl's progress.
  cache-ttl:
    description: Seconds for which the store keeps a working link, or a run's progress.
  dead-after:
    description: Days after which another host's lasting timeout or server error is an error. Needs a store.
  resume:
    description: Go on with the unfinished run in the store.
  config:
    description: The config file, if not linkcheck.toml or pyproject.toml.
  only-new:
    description: In a pull request, a merge queue or a push, fail only on the links that the change broke.
  comment:
    description: "Keep one comment with the pull request's new findings. The job needs pull-requests: write."
  suggest:
    description: "Offer fixes as suggestions in a review of the pull request. The job needs pull-requests: write."
  issue:
    description: "Keep one issue open until the default branch's broken links are fixed. The job needs issues: write."
  token:
    description: The token that fetches the commit to compare with, checks links to github.com, and posts the comment, the review and the issue.
    default: ${{ github.token }}

outputs:
  errors:
    description: The number of new errors.
  warnings:
    description: The number of new warnings.
  pages:
    description: The number of pages read.
  links:
    description: The number of links on them.
  report:
    description: The path of the JSON report, from the workspace.
  exit-code:
    description: 0 clean, 1 findings, 2 wrong call, 3 could not finish.

runs:
  using: docker
  # A release's commit names its prebuilt image here instead.
  image: Dockerfile
