<?xml version="1.0" encoding="UTF-8"?>
<quiz>
  <question type="essay">
    <name>
      <text>ice</text>
    </name>
    <questiontext format="html">
      <text>&lt;p&gt;Why does ice float?&lt;/p&gt;</text>
    </questiontext>
    <defaultgrade>2</defaultgrade>
    <idnumber>ice</idnumber>
    <responseformat>plain</responseformat>
    <responsefieldlines>5</responsefieldlines>
    <graderinfo format="html">
      <text>&lt;p&gt;It is less dense.&lt;br&gt;OR&lt;br&gt;It is lighter for its size.&lt;/p&gt;&lt;p&gt;OR&lt;/p&gt;&lt;p&gt;Water expands as it freezes.&lt;/p&gt;</text>
    </graderinfo>
  </question>
  <question type="essay">
    <name>
      <text>double</text>
    </name>
    <questiontext format="html">
      <text>&lt;p&gt;Write a function that doubles x.&lt;/p&gt;</text>
    </questiontext>
    <defaultgrade>1</defaultgrade>
    <idnumber>double</idnumber>
    <responseformat>plain</responseformat>
    <responsefieldlines>5</responsefieldlines>
    <graderinfo format="html">
      <text>&lt;p&gt;def double(x):&lt;br&gt;    return 2 * x&lt;/p&gt;</text>
    </graderinfo>
  </question>
</quiz>
