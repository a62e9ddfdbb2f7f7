// Loaded before a game, this makes one player's machine work out lengths a little differently.
if (process.argv.includes("p2")) {
  const hypot = Math.hypot;
  Math.hypot = (...sides) => hypot(...sides) * 1.01;
}
