"""Games: the public `api` with the forms of its `answers`, the page's `routes`, and the `store`."""
