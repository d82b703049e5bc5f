
// Served after simcord's own script, in its module: the braces keep our names apart.
{
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const timeline = document.getElementById("channel-timeline");

  // simcord scrolls its timeline back to old messages, so the scrolling is done by a box around it.
  const following = make("div", { id: "following" });
  timeline.replaceWith(following);
  following.append(timeline);

  // Whoever sends something wants to see the answer. A page whose bot has gone must say so.
  const ended = make("p", { id: "ended", hidden: true, role: "alert" });
  ended.textContent = "The demo has ended. Start omaha demo to play again.";
  following.after(ended);
  new MutationObserver(() => {
    const { pendingAction, transport } = window.simcordPreview;
    const asked = ["run_command", "send_message", "modal_submit"].includes(pendingAction?.kind);
    if (asked) following.scrollTop = 0;
    ended.hidden = !["error", "uncertain"].includes(transport.state);
  }).observe(document.getElementById("action-status"), { childList: true });

  // As in Discord, a private answer can be put away from its foot, to see the table again.
  new MutationObserver(() => {
    for (const note of timeline.querySelectorAll(".message-ephemeral-note:not(:has(.dismiss))")) {
      const message = note.closest(".channel-message");
      const onclick = () => message.classList.add("dismissed");
      note.append(" · ", make("button", { className: "dismiss", textContent: "Dismiss", onclick }));
      message.append(note);
    }
  }).observe(timeline, { childList: true, subtree: true });
}
