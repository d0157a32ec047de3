"""Solo fleet battles: power, gunnery, attack craft, reserves and a campaign. See docs/battle-rules.md."""
