package cli

import (
	"errors"
	"fmt"
	"os"
	"sync"

	"github.com/schollz/progressbar/v3"
)

// progressBar follows a tool's progress notices, and draws them on stderr if that is a terminal.
type progressBar struct {
	title string

	mu          sync.Mutex
	bar         *progressbar.ProgressBar
	done, total int
}

func (p *progressBar) set(done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar == nil {
		p.bar = progressbar.NewOptions(total, progressbar.OptionSetDescription(p.title), progressbar.OptionShowCount(),
			progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetVisibility(isTerminal(os.Stderr)), progressbar.OptionClearOnFinish())
	}
	p.done, p.total = done, total
	_ = p.bar.Set(done) // the work goes on without its bar
}

// interrupted ends the bar, and says how far the work had got.
func (p *progressBar) interrupted() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar == nil {
		return errors.New("interrupted; it is safe to run the same command again")
	}
	_ = p.bar.Finish()
	return fmt.Errorf("interrupted after at least %d of %d fills; run the same command again to add the rest, and nothing is added twice", p.done, p.total)
}
