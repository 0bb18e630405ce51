"""What a night needs besides its runs: making up for downtime, and telling people."""
