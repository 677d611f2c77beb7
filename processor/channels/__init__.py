"""The ways in and out. A channel turns what arrives into a `Message` for intake, and a `Parcel` into what it sends."""
