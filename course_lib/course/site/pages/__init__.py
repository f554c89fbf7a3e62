"""The site to read: the built student editions as still pages, put together by Sphinx."""
