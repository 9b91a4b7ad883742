"""What `import krampus` offers. To keep that quick, these modules import the games only when one is loaded."""
