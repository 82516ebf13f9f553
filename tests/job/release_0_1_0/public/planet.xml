<?xml version="1.0" encoding="UTF-8"?>
<!-- Written by feedtrim, which will overwrite it. -->
<rss xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:atom="http://www.w3.org/2005/Atom" xmlns:content="http://purl.org/rss/1.0/modules/content/" version="2.0">
  <channel>
    <title>planet</title>
    <link>https://north.example/</link>
    <description></description>
    <generator>feedtrim</generator>
    <item>
      <title>north</title>
      <link>https://north.example/1</link>
      <description>A post.</description>
      <guid>tag:north</guid>
      <source url="https://north.example/">North</source>
      <dc:creator>North</dc:creator>
    </item>
    <item>
      <title>south</title>
      <link>https://south.example/1</link>
      <description>A post.</description>
      <guid>tag:south</guid>
      <source url="https://south.example/">South</source>
      <dc:creator>South</dc:creator>
    </item>
  </channel>
</rss>
