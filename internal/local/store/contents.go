package store

import (
	"context"
	"time"

	"qauto-mcp/internal/models"
)

// An account keeps equal bytes once. They stay while a file has them, or a hold: that of a change whose undo would
// bring such a file back, or that of an upload which is still to be attached.

// uploadLifetime is long enough to upload a whole garage on a slow line.
const uploadLifetime = 24 * time.Hour

const ofContent = `user_id = $1 AND sha256 = $2`

// AddContent stores bytes for a file that is still to be added.
func (tx Tx) AddContent(ctx context.Context, content models.Content, bytes []byte, now time.Time) error {
	err := tx.exec(ctx, `INSERT INTO file_contents (user_id, sha256, media_type, size, bytes)
		VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING`, tx.user, content.SHA256, content.Type, content.Size, bytes)
	if err != nil {
		return err
	}
	if err := tx.endUpload(ctx, content.SHA256); err != nil {
		return err
	}
	if err := tx.hold(ctx, content.SHA256, "", now.Add(uploadLifetime).Unix()); err != nil {
		return err
	}
	return tx.freeContents(ctx, now)
}

// Content says what the bytes with this hash are, if the account has them.
func (g Garage) Content(ctx context.Context, sha256 string) (content models.Content, found bool, err error) {
	const query = `SELECT sha256, media_type, size FROM file_contents WHERE ` + ofContent
	return first(all(ctx, g.Reader, contentFields, query, g.user, sha256))
}

func contentFields(c *models.Content) []any { return []any{&c.SHA256, &c.Type, &c.Size} }

// Bytes returns those of a file, or NotFound.
func (g Garage) Bytes(ctx context.Context, file models.File) ([]byte, error) {
	const query = `SELECT bytes FROM file_contents WHERE ` + ofContent
	bytes, found, err := first(all(ctx, g.Reader, column[[]byte], query, g.user, file.SHA256))
	if err == nil && !found {
		err = NotFound{models.FileKind}
	}
	return bytes, err
}

func (tx Tx) hold(ctx context.Context, sha256, changeKey string, until int64) error {
	return tx.exec(ctx, `INSERT INTO content_holds (user_id, sha256, change_key, kept_until) VALUES ($1, $2, $3, $4)`,
		tx.user, sha256, changeKey, until)
}

func (tx Tx) endUpload(ctx context.Context, sha256 string) error {
	return tx.exec(ctx, `DELETE FROM content_holds WHERE `+ofContent+` AND kept_until > 0`, tx.user, sha256)
}

// settleContents gives a change a hold on the bytes of the files that it took away, and frees what is not needed.
// It costs nothing unless the change is about files, or has pushed older changes out of the undo log.
func (tx Tx) settleContents(ctx context.Context, change Change, pushedOut bool) error {
	mayFree := pushedOut
	for _, edit := range change.Edits {
		before, existed := edit.Before.(models.File)
		after, exists := edit.After.(models.File)
		if before.SHA256 == after.SHA256 { // it is no file, or one that keeps its bytes
			continue
		}
		if exists {
			if err := tx.endUpload(ctx, after.SHA256); err != nil {
				return err
			}
		}
		if existed {
			if err := tx.hold(ctx, before.SHA256, change.Key, 0); err != nil {
				return err
			}
			mayFree = true
		}
	}
	if !mayFree {
		return nil
	}
	return tx.freeContents(ctx, change.MadeAt)
}

// hasNoFile is a condition on file_contents.
const hasNoFile = `NOT EXISTS (SELECT 1 FROM files WHERE user_id = $1 AND sha256 = file_contents.sha256)`

// freeContents ends the holds that have run out, and deletes the bytes that nothing else needs.
func (tx Tx) freeContents(ctx context.Context, now time.Time) error {
	released, err := all(ctx, tx.Reader, column[string], `DELETE FROM content_holds
		WHERE user_id = $1 AND kept_until <= $2
		AND NOT EXISTS (SELECT 1 FROM changes WHERE user_id = $1 AND change_key = content_holds.change_key)
		RETURNING sha256`, tx.user, now.Unix())
	if err != nil {
		return err
	}
	for _, sha256 := range released {
		err := tx.exec(ctx, `DELETE FROM file_contents WHERE `+ofContent+` AND `+hasNoFile+
			` AND NOT EXISTS (SELECT 1 FROM content_holds WHERE `+ofContent+`)`, tx.user, sha256)
		if err != nil {
			return err
		}
	}
	return tx.trimHeld(ctx)
}

// trimHeld keeps no more bytes without a file than a garage has room for. Those with the oldest holds go.
func (tx Tx) trimHeld(ctx context.Context) error {
	held, err := all(ctx, tx.Reader, contentFields, `SELECT sha256, media_type, size
		FROM content_holds JOIN file_contents USING (user_id, sha256)
		WHERE content_holds.user_id = $1 AND `+hasNoFile+` ORDER BY content_holds.id DESC`, tx.user)
	if err != nil {
		return err
	}
	seen, size := map[string]bool{}, int64(0)
	for _, content := range held {
		if !seen[content.SHA256] {
			seen[content.SHA256], size = true, size+content.Size
			if models.FilesFit(len(seen), size) {
				continue
			}
			if err := tx.exec(ctx, `DELETE FROM file_contents WHERE `+ofContent, tx.user, content.SHA256); err != nil {
				return err
			}
		}
	}
	return nil
}
