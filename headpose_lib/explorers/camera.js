// Two buttons that send pictures to Python: a photo from the disk, or the camera's frames.
// They go as messages, which unlike a widget's state are never saved in a notebook.

const PHOTO_SIDE = 1600;
const FRAME_SIDE = 480;
const MOST_BYTES = 8e6; // Jupyter's server drops the connection at a message of 10 MiB

// A JPEG file of the picture, upright, and no longer than `side` pixels.
function shrink(picture, width, height, side) {
  const scale = Math.min(1, side / Math.max(width, height));
  const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  pen.fillStyle = "white";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(picture, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: "image/jpeg", quality: 0.92 });
}

function render({ model, el }) {
  el.innerHTML = `
    <button class="jupyter-widgets jupyter-button widget-button">Choose a photo</button>
    <button class="jupyter-widgets jupyter-button widget-button">Start the camera</button>
    <input type="file" hidden> <b role="alert" style="color: var(--jp-error-color1, red)"></b>`;
  const [choose, camera, input, alert] = el.children;
  const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });
  const send = async (file, kind) => model.send(kind, undefined, [await file.arrayBuffer()]);

  choose.onclick = () => input.click();
  input.onchange = async () => {
    const [file] = input.files;
    input.value = ""; // so that the same file can be chosen again
    stop();
    try {
      const photo = await createImageBitmap(file);
      send(await shrink(photo, photo.width, photo.height, PHOTO_SIDE), "photo");
    } catch {
      // Python reads some formats that browsers do not, such as TIFF.
      if (file.size <= MOST_BYTES) send(file, "photo");
      else alert.textContent = "This file is over 8 MB, and the browser cannot shrink it. Save it as JPEG.";
    }
  };

  // One frame travels at a time: Python asks for the next when it starts to draw the last.
  async function sendFrame(kind) {
    if (!el.isConnected) stop();
    if (!video.srcObject) return;
    const frame = await shrink(video, video.videoWidth, video.videoHeight, FRAME_SIDE);
    if (video.srcObject) send(frame, kind);
  }
  model.on("msg:custom", () => sendFrame("frame"));

  function stop() {
    video.srcObject?.getTracks().forEach((track) => track.stop());
    video.srcObject = null;
    camera.textContent = "Start the camera";
    alert.textContent = "";
  }
  camera.onclick = async () => {
    if (video.srcObject) return stop();
    camera.disabled = true;
    try {
      if (!navigator.mediaDevices) throw new Error("it needs an address on https or localhost");
      video.srcObject = await navigator.mediaDevices.getUserMedia({ video: true });
      await video.play();
      camera.textContent = "Stop the camera";
      alert.textContent = "";
      sendFrame("first frame");
    } catch (error) {
      stop();
      alert.textContent = `The camera did not start: ${error.message}.`;
    }
    camera.disabled = false;
  };
  return stop;
}

export default { render };
