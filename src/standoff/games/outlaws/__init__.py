"""25 Outlaws: three-card poker, holdups and duels."""
