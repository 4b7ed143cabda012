package logging

import (
	"bytes"
	"fmt"
	"io"
	"log/slog"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// slowOutput takes half of Close's timeout for each write.
type slowOutput struct{ bytes.Buffer }

func (o *slowOutput) Write(chunk []byte) (int, error) {
	time.Sleep(closeTimeout / 2)
	return o.Buffer.Write(chunk)
}

func TestASlowOutputGetsABurstWholeAndInOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var got slowOutput
		var want bytes.Buffer
		queue := NewQueue(&got, "text")
		for i := range 1000 {
			fmt.Fprintln(io.MultiWriter(queue, &want), i, strings.Repeat("x", 5*i))
		}
		queue.Close()
		if got.String() != want.String() {
			t.Errorf("got %d bytes, want %d", got.Len(), want.Len())
		}
	})
}

func TestDroppedLinesAreCountedOnceTheOutputMoves(t *testing.T) {
	for format, notice := range map[string]string{"text": ` dropped=(\d+)\n`, "json": `,"dropped":(\d+)}\n`} {
		synctest.Test(t, func(t *testing.T) {
			const lines = 1000
			reader, out := io.Pipe()
			queue := NewQueue(out, format)
			log := New(queue, format, slog.LevelInfo)
			for range lines {
				log.Info("a line", "padding", strings.Repeat("x", 3*maxQueuedBytes/lines))
			}
			go func() {
				queue.Close()
				out.Close()
			}()
			text, _ := io.ReadAll(reader)
			kept, dropped := bytes.Count(text, []byte("padding")), 0
			for _, match := range regexp.MustCompile(notice).FindAllSubmatch(text, -1) {
				count, _ := strconv.Atoi(string(match[1]))
				dropped += count
			}
			if dropped == 0 || kept+dropped != lines {
				t.Errorf("%s: %d lines were kept and %d dropped, of %d", format, kept, dropped, lines)
			}
		})
	}
}

func TestCloseGivesUpOnAnOutputThatIsNotRead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reader, out := io.Pipe()
		defer reader.Close()
		queue := NewQueue(out, "text")
		fmt.Fprintln(queue, "a line")
		start := time.Now()
		queue.Close()
		if waited := time.Since(start); waited != closeTimeout {
			t.Errorf("Close waited %s on the fake clock", waited)
		}
	})
}
