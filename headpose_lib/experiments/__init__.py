"""Experiments: they return numbers and tables, and draw nothing."""

from .evaluation import Estimate, mean_interval, person_folds, predict_unseen

__all__ = ["Estimate", "mean_interval", "person_folds", "predict_unseen"]
