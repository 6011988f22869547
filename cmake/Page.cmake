# prof2html, and the page that it embeds.
