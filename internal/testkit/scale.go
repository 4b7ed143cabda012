package testkit

import (
	"flag"
	"math/rand/v2"
	"testing"
)

var (
	long = flag.Bool("long", false, "run the seeded tests at their long size")
	seed = flag.Uint64("seed", 1, "seed of the seeded tests")
)

// Size chooses how much work a test does: under the race detector, by default, or with -long.
func Size(underRace, quick, withLong int) int {
	switch {
	case *long:
		return withLong
	case Race:
		return underRace
	}
	return quick
}

// Random returns one of the streams of numbers that -seed gives.
func Random(t testing.TB, stream int) *rand.Rand {
	t.Cleanup(func() {
		if t.Failed() && stream == 0 {
			t.Logf("the seed was -seed %d", *seed)
		}
	})
	return rand.New(rand.NewPCG(*seed, uint64(stream)))
}
