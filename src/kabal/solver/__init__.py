"""All search: kernels, their drivers, and the back end that runs them."""
