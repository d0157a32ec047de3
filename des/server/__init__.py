"""The table in a browser: routes, links and push. It knows no rule, and only `des serve` imports it."""
