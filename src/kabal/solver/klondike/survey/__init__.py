"""What only a survey needs: dealing and checking in compiled code. No device gets it."""
