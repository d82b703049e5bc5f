
// Served after simcord's own script, in its module: the braces keep our names apart.
{
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const timeline = document.getElementById("channel-timeline");
  const messages = () => [...timeline.querySelectorAll(".channel-message")];
  const table = () => messages().findLast((one) => one.querySelector('[data-control-key*=":more:"]'));
  const dismiss = (message) => message.classList.add("dismissed");

  // simcord scrolls its timeline back to old messages, so the scrolling is done by a box around it.
  const following = make("div", { id: "following" });
  const back = make("button", { id: "back", hidden: true, textContent: "Back to the game" });
  const ended = make("p", { id: "ended", hidden: true, role: "alert" });
  ended.textContent = "The demo has ended. Start “omaha demo” to play again.";
  timeline.replaceWith(back, following, ended);
  following.append(timeline);

  // The bot cannot know that private answers have pushed the table out of sight.
  const covered = () => table()?.getBoundingClientRect().top < following.getBoundingClientRect().top - 40;
  following.onscroll = () => (back.hidden = !covered());
  new ResizeObserver(following.onscroll).observe(timeline);
  back.onclick = () => {
    const below = messages().slice(messages().indexOf(table()) + 1);
    const isAnswer = (one) => one.querySelector(".dismiss") && !one.querySelector('[alt^="Your cards"]');
    below.filter(isAnswer).forEach(dismiss);
    following.scrollTop = 0;
    if (covered()) table().scrollIntoView();
  };

  let newest = 0n;
  new MutationObserver(() => {
    const last = BigInt(messages().at(-1)?.dataset.messageId ?? 0);
    if (last > newest) [newest, following.scrollTop] = [last, 0];
    // As in Discord, a private message can be put away from its foot.
    for (const note of timeline.querySelectorAll(".message-ephemeral-note:not(:has(.dismiss))")) {
      const message = note.closest(".channel-message");
      const onclick = () => dismiss(message);
      note.append(" · ", make("button", { className: "dismiss", textContent: "Dismiss", onclick }));
      message.append(note);
    }
  }).observe(timeline, { childList: true, subtree: true });

  // simcord tells of a lost connection in its toolbar, which is hidden.
  new MutationObserver(() => {
    ended.hidden = !["error", "uncertain"].includes(window.simcordPreview.transport.state);
  }).observe(document.getElementById("action-status"), { childList: true });
}
