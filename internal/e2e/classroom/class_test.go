package classroom

import (
	"fmt"
	"sync/atomic"
	"testing"

	"qauto-mcp/internal/testkit"
)

// class is students who use one school at once.
type class struct {
	*school
	students []*student
	// calls counts the answered calls of the lesson, failures those that had to be made again,
	// and cutOff those of them that turned out to have been carried out.
	calls, failures, cutOff atomic.Int64
	// troubled allows calls to fail. A student then tries again until there is an answer.
	troubled atomic.Bool
}

func newClass(t *testing.T, s *school, size int) *class {
	c := &class{school: s}
	for number := range size {
		email := fmt.Sprintf("student%d@example.com", number)
		c.students = append(c.students, &student{
			t: t, class: c, number: number, email: email, random: testkit.Random(t, number),
			client: c.connect(t, testkit.Credentials(email)),
		})
	}
	together(t, size, func(i int) { c.students[i].enrol() })
	return c
}

// lesson has every student make a share of the calls, and more for as long as goOn says so.
// At the end each garage must be exactly what its owner was told.
func (c *class) lesson(t *testing.T, calls int, goOn func() bool) {
	together(t, len(c.students), func(i int) {
		for s := c.students[i]; !t.Failed() && (s.calls < calls/len(c.students) || goOn()); {
			s.act()
		}
	})
	c.troubled.Store(false)
	together(t, len(c.students), func(i int) {
		for range c.replicas {
			c.students[i].checkCars()
			c.students[i].checkFills()
		}
	})
	t.Logf("%d students, %d calls answered; %d tries failed, %d of them after the write",
		len(c.students), c.calls.Load(), c.failures.Load(), c.cutOff.Load())
}
