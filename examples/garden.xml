<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/">
<channel>
  <title>The Salt Garden</title>
  <link>https://garden.example/</link>
  <description>A sample feed about growing vegetables beside the sea</description>
  <language>en</language>
  <item>
    <title>Seaweed as a winter mulch</title>
    <link>https://garden.example/seaweed/</link>
    <guid>https://garden.example/seaweed/</guid>
    <pubDate>Sat, 14 Nov 2026 09:30:00 +0000</pubDate>
    <category>Soil</category>
    <content:encoded><![CDATA[
      <p>The first gale of November leaves a <strong>knee-deep line of kelp</strong> along the top
      of the beach, and for about a week it is the best free mulch on the coast. After that it
      turns to slime, so the barrow has to go down the same weekend.</p>
      <p>Take only what the storm has <a href="/foraging/?utm_source=rss">already torn loose, and
      leave the living weed on the rocks</a>. There is no need to rinse it: a fortnight of rain
      carries the salt well below the roots.</p>
      <h2>How thick to lay it</h2>
      <ul>
        <li>Empty beds: a full hand deep, since it shrinks to almost nothing.</li>
        <li>Garlic and broad beans: half that, kept clear of the stems.</li>
        <li>Asparagus: as much as you can carry.</li>
      </ul>
      <p>By March the worms will have pulled most of it under. Rake off the stalks that remain,
      put them on the compost heap, and sow straight into the dark crumb underneath.</p>
    ]]></content:encoded>
  </item>
  <item>
    <title>A windbreak that leaks</title>
    <link>https://garden.example/windbreak/</link>
    <guid>https://garden.example/windbreak/</guid>
    <pubDate>Sun, 25 Oct 2026 16:00:00 +0000</pubDate>
    <category>Shelter</category>
    <content:encoded><![CDATA[
      <p>A solid fence makes the wind worse. It lifts the air, which then tumbles down on the
      beds behind. <em>A hedge that is half holes</em> slows it instead.</p>
      <!--more-->
      <p>Three shrubs have survived five winters on the seaward side.</p>
      <table>
        <tr><th>Shrub</th><th>Height</th><th>Drawback</th></tr>
        <tr><td>Sea buckthorn</td><td>3 m</td><td>Suckers everywhere</td></tr>
        <tr><td>Tamarisk</td><td>2 m</td><td>Bare until May</td></tr>
        <tr><td>Escallonia</td><td>2 m</td><td>Sulks after hard frost</td></tr>
      </table>
      <p>Plant them small and close, in two staggered rows. Big plants rock in their holes and
      never root, while whips bend, hold on, and overtake them within three summers.</p>
    ]]></content:encoded>
  </item>
  <item>
    <title>Seed swap on Saturday</title>
    <link>https://garden.example/seed-swap/</link>
    <guid>https://garden.example/seed-swap/</guid>
    <pubDate>Thu, 08 Oct 2026 07:15:00 +0000</pubDate>
    <category>Events</category>
    <description><![CDATA[<p>The boat shed, ten till noon. Bring envelopes.</p>]]></description>
  </item>
</channel>
</rss>
