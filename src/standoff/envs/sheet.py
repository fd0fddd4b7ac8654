from standoff.engine.encoding import FeatureWriter as Sheet
from standoff.engine.encoding import seat_labels

__all__ = ["Sheet", "seat_labels"]
