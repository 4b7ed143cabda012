//go:build race

package testkit

// Race says whether the race detector is on, which multiplies both time and memory.
const Race = true
