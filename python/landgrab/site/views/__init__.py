"""The pages. Each names its address and who may ask for it, with `access.route`."""
