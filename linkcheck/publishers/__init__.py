"""Who answers for a folder: a static server, GitHub, or the site that a generator will build."""
