"""The column beside the tabs, which folds to a strip while nothing is urgent."""
