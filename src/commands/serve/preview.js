// Waits for each build, and swaps the page in place with the reader still in the same section.
{
  const RETRY_MILLISECONDS = 500;
  // Leaving a page can fail one request too.
  const FAILURES_OF_A_STOPPED_SERVER = 2;
  const STOPPED = "The preview has stopped, so this page no longer follows your files. Run knnlab serve again.";

  const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
  const topOf = (element) => element.getBoundingClientRect().top;

  // The server adds the switcher at the end, since an author's template decides how the body starts.
  function raiseSwitcher(page) {
    page.body.prepend(page.getElementById("knnlab-pages"));
  }

  // Each heading by its id and, since the sheets of a class repeat theirs, which one of them it is.
  function headings() {
    const counts = new Map();
    const byKey = new Map();
    for (const heading of document.querySelectorAll(":is(h1, h2, h3, h4, h5, h6)[id]")) {
      counts.set(heading.id, (counts.get(heading.id) ?? 0) + 1);
      byKey.set(`${heading.id} ${counts.get(heading.id)}`, heading);
    }
    return byKey;
  }

  // The heading of the section being read, then the others by nearness in case the save renames it.
  function readingPlace() {
    const all = [...headings()].map(([key, heading]) => ({ key, top: topOf(heading) }));
    const current = all.findLast(({ top }) => top < innerHeight / 3);
    if (!current || scrollY === 0) return { x: scrollX, y: scrollY, anchors: [] };

    const distance = ({ top }) => Math.abs(top - current.top);
    return { x: scrollX, y: scrollY, anchors: all.sort((a, b) => distance(a) - distance(b)) };
  }

  function returnTo({ x, y, anchors }) {
    const byKey = headings();
    const anchor = anchors.find(({ key }) => byKey.has(key));
    const top = anchor ? scrollY + topOf(byKey.get(anchor.key)) - anchor.top : y;
    scrollTo({ left: x, top, behavior: "instant" });
  }

  async function show(page) {
    const place = readingPlace();
    const styleOf = (page) => page.head.querySelector("style")?.textContent;

    raiseSwitcher(page);
    document.title = page.title;
    if (styleOf(page) !== styleOf(document)) {
      document.head.replaceChildren(...page.head.querySelectorAll(":scope > :not([http-equiv])"));
    }
    document.body.replaceWith(page.body);

    returnTo(place);
    // The font of the maths can change the height of what stands above.
    await document.fonts.ready;
    returnTo(place);
  }

  function showNotice(notice) {
    for (const alert of document.querySelectorAll("#knnlab-notice, #knnlab-mistakes")) alert.remove();
    document.body.append(notice);
  }

  async function refresh() {
    const response = await fetch(location.pathname);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (response.ok) await show(page);
    else showNotice(page.getElementById("knnlab-notice"));
  }

  // A browser allows few connections to one host, so a hidden tab holds none.
  async function nextVersion(known) {
    const visibilityChange = () =>
      new Promise((resume) => document.addEventListener("visibilitychange", resume, { once: true }));
    if (document.hidden) await visibilityChange();

    const hidden = new AbortController();
    document.onvisibilitychange = () => hidden.abort();
    try {
      const response = await fetch(`/.version?${known}`, { signal: hidden.signal });
      return await response.text();
    } catch (error) {
      if (hidden.signal.aborted) return known;
      throw error;
    }
  }

  async function follow(version) {
    for (let failures = 0; ; ) {
      try {
        const latest = await nextVersion(version);
        if (latest !== version) await refresh();
        version = latest;
        failures = 0;
      } catch {
        // With no version, the first answer that comes refreshes the page and clears the notice.
        version = "";
        failures += 1;
        if (failures === FAILURES_OF_A_STOPPED_SERVER) {
          const notice = { id: "knnlab-notice", role: "alert", textContent: STOPPED };
          showNotice(Object.assign(document.createElement("p"), notice));
        }
        await pause(RETRY_MILLISECONDS);
      }
    }
  }

  raiseSwitcher(document);
  follow(document.currentScript.dataset.version);
}
