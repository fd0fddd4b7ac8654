from standoff.engine.encoding import Encoding, Offer, pending, question

__all__ = ["Encoding", "Offer", "pending", "question"]
