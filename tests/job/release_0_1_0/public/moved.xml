<?xml version="1.0" encoding="UTF-8"?>
<!-- Written by feedtrim, which will overwrite it. -->
<rss xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:atom="http://www.w3.org/2005/Atom" xmlns:content="http://purl.org/rss/1.0/modules/content/" version="2.0">
  <channel>
    <title>New</title>
    <link>https://new.example/</link>
    <description>Made up</description>
    <generator>feedtrim</generator>
    <item>
      <title>new</title>
      <link>https://new.example/1</link>
      <description>A post.</description>
      <guid>tag:new</guid>
    </item>
  </channel>
</rss>
