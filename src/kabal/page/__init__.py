"""What a player sees: templates, style sheets, art and scripts. It knows no rules."""
