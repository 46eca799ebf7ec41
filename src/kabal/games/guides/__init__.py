"""What the games' guides are made of, and the steps that they share."""
