"""Tables, migrations and queries. The only package that speaks SQL."""
