"""The networks of five published methods. docs/methods.md names the papers, and where these differ from them."""
