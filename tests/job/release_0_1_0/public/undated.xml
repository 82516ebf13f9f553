<?xml version="1.0" encoding="UTF-8"?>
<!-- Written by feedtrim, which will overwrite it. -->
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>https://undated.example/</id>
  <title>Undated</title>
  <updated>2025-10-09T08:53:20+00:00</updated>
  <author>
    <name>Undated</name>
  </author>
  <generator>feedtrim</generator>
  <subtitle>Made up</subtitle>
  <link href="https://undated.example/" rel="alternate"/>
  <entry>
    <id>tag:undated</id>
    <title>undated</title>
    <updated>2025-10-09T08:53:20+00:00</updated>
    <summary type="html">A post.</summary>
    <link href="https://undated.example/1" rel="alternate"/>
  </entry>
</feed>
