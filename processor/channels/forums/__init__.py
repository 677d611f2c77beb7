"""Forums with an API. Each connector only fetches and posts; `reading` and `courier` are the same for all."""
