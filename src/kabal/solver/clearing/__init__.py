"""Games that are won by clearing places of one card each: in pairs, or in chains."""
