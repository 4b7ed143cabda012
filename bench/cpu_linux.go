package main

import (
	"time"

	"golang.org/x/sys/unix"
)

// cpuTime reads a process's own clock, which covers all its threads and is finer than the ticks in /proc.
func cpuTime(pid int) (time.Duration, error) {
	const schedulerClock = 2
	var now unix.Timespec
	err := unix.ClockGettime(int32(^pid<<3|schedulerClock), &now) // the id that clock_getcpuclockid(3) gives
	return time.Duration(now.Nano()), err
}
