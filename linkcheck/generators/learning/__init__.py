"""Learning a site from its own links, where its generator is not known or its routes are made by code."""
