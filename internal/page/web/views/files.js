// The photos and PDFs of a record or a car.

import { action, icon } from "../controls.js";
import { html, refill } from "../dom.js";
import { pickField } from "../fields.js";
import { garage } from "../garage.js";
import { say } from "../language.js";
import { failureOf } from "../notices/notices.js";
import { asFailure, call, Failure, link, offers, readBlob, upload } from "../tools.js";

/** @import { FileInfo, Outcome } from "../types.js" */

/** @param {string} [label] */
export function fileField(label = say("Photo of the receipt, or a PDF", "Фото чека або PDF")) {
  return offers("attach_file") && pickField(label, { accept: "image/*,application/pdf" });
}

/**
 * Saves a record or a car, and then attaches the form's file to it.
 * @param {import("../form.js").Entry} entry
 * @param {object} spec
 * @param {string} spec.tool
 * @param {Record<string, unknown>} spec.args
 * @param {string} spec.holder The argument of attach_file that takes its id.
 * @param {number | undefined} spec.storedId
 * @param {string} spec.title
 * @returns {Promise<Outcome>}
 */
export async function saveWithFile(entry, { tool, args, holder, storedId, title }) {
  const file = entry.values.file && await upload(entry.values.file);
  const isChange = !storedId || entry.changed.some((name) => name !== "file");
  if (isChange) entry.reply ??= await call(tool, { ...args, ...entry.insisted, file: undefined });
  const { reply, isRetry } = entry;
  const wasThere = reply?.status === "already_exists" && !reply.changeId;
  if (wasThere && !isRetry) throw new Failure({ facts: [{ kind: "AlreadyThere", of: tool }] });
  if (wasThere) link.onChange?.({ tool, message: reply.message }); // the answer that would have told the model was lost

  // The page cannot know whether the lost try stored it, or whether an equal record was there before.
  const outcome = { title: wasThere ? say("It is in the log, once", "Це є в журналі, один раз") : title, replies: reply ? [reply] : [] };
  try {
    if (file) outcome.replies.push(await call("attach_file", { [holder]: storedId ?? reply?.data.id, ...file }));
    return outcome;
  } catch (error) {
    const failure = asFailure(error);
    if (failure.isUncertain || !reply) throw error;
    return { ...outcome, notes: [`${say("But the file was not attached.", "Але файл не прикріплено.")} ${failureOf(failure.reply, garage.units)[0]}`] };
  }
}

/** @param {FileInfo[] | undefined} files */
export function fileList(files) {
  return files && html("ul", { class: "files" }, ...files.map(fileEntry));
}

/**
 * A photo is shown as an image, and anything else is only saved. So no file can run as a page.
 * @param {FileInfo} file
 */
function fileEntry({ id, name, type, uri }) {
  const picture = html("div", {});
  const { download, readsFiles } = link;
  const show = async () => refill(picture, html("img", { alt: name, src: `data:${type};base64,${await readBlob(uri)}` }));
  const remove = async () => ({ title: say("File deleted", "Файл видалено"), replies: [await call("delete_file", { fileId: id })] });
  return html("li", { class: "card" },
    html("p", {}, icon("file"), name),
    html("div", { class: "buttons" },
      readsFiles && ["image/jpeg", "image/png", "image/webp"].includes(type) && action(say("Show", "Показати"), show),
      readsFiles && download && action(say("Download", "Завантажити"), async () => download({ name, type, content: await readBlob(uri) })),
      offers("delete_file") && action(say("Remove", "Вилучити"), remove, { look: "danger" })),
    picture);
}
