// The photos and PDFs of a record or a car.

import { action, icon } from "../controls.js";
import { html, refill } from "../dom.js";
import { pickField } from "../fields.js";
import { garage } from "../garage.js";
import { say } from "../language.js";
import { failureOf } from "../notices/notices.js";
import { refresh } from "../router.js";
import { announce } from "../toast.js";
import { asFailure, call, link, offers, readBlob } from "../tools.js";

/** @import { FileInfo, Reply } from "../types.js" */

/** @param {string} [label] */
export function fileField(label = say("Photo of the receipt, or a PDF", "Фото чека або PDF")) {
  return offers("attach_file") && pickField(label, { accept: "image/*,application/pdf" });
}

/**
 * Attaches a file, if there is one. A refusal cannot take back the save before it, so then it is only told.
 * @param {Record<string, unknown>} holder The argument that names the record or the car.
 * @param {{name: string, content: string} | undefined} file
 * @param {boolean} isAfterSave
 * @returns {Promise<{reply?: Reply<unknown>, fault?: string}>}
 */
export async function attachTo(holder, file, isAfterSave) {
  try {
    return { reply: file && await call("attach_file", { ...holder, ...file }) };
  } catch (error) {
    const { reply, isUncertain } = asFailure(error);
    if (isUncertain || !isAfterSave) throw error;
    return { fault: `${say("But the file was not attached.", "Але файл не прикріплено.")} ${failureOf(reply, garage.units)[0]}` };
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
  const remove = async () => {
    announce(say("File deleted", "Файл видалено"), [await call("delete_file", { fileId: id })]);
    refresh();
  };
  return html("li", { class: "card" },
    html("p", {}, icon("file"), name),
    html("div", { class: "buttons" },
      readsFiles && ["image/jpeg", "image/png", "image/webp"].includes(type) && action(say("Show", "Показати"), show),
      readsFiles && download && action(say("Download", "Завантажити"), async () => download({ name, type, content: await readBlob(uri) })),
      offers("delete_file") && action(say("Remove", "Вилучити"), remove, { look: "danger" })),
    picture);
}
