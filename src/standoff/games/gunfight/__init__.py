"""The Good, The Bad, and The Lucky: a miniatures skirmish on a map."""
