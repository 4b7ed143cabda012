package testkit

import (
	"flag"
	"math/rand/v2"
	"testing"
)

var (
	largeFlag = flag.Bool("large", false, "run the tests at their large size, as .ci/run does")
	longFlag  = flag.Bool("long", false, "run the tests at their long size, which takes many minutes")
	seedFlag  = flag.Uint64("seed", 1, "seed of the seeded tests")
)

// Large reports whether the tests run with -large or -long.
func Large() bool { return *largeFlag || *longFlag }

// OnlyLarge skips a slow test unless Large.
func OnlyLarge(t testing.TB) {
	if !Large() {
		t.Skip("it is slow, so it runs with -large")
	}
}

// Size chooses how much work a test does: by default, with -large, or with -long.
func Size(small, large, long int) int {
	switch {
	case *longFlag:
		return long
	case *largeFlag:
		return large
	}
	return small
}

// Random returns one of the streams of numbers that -seed gives.
func Random(t testing.TB, stream int) *rand.Rand {
	t.Cleanup(func() {
		if t.Failed() && stream == 0 {
			t.Logf("the seed was -seed %d", *seedFlag)
		}
	})
	return rand.New(rand.NewPCG(*seedFlag, uint64(stream)))
}
