"""What all requests have in common: guards, cookies and refusals."""
