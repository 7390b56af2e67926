<?xml version="1.0" encoding="utf-8" ?>
<!DOCTYPE article PUBLIC "-//NLM//DTD JATS (Z39.96) Journal Archiving and Interchange DTD v1.2 20190208//EN"
                  "JATS-archivearticle1.dtd">
<article xmlns:mml="http://www.w3.org/1998/Math/MathML" xmlns:xlink="http://www.w3.org/1999/xlink" dtd-version="1.2" article-type="other">
<front>
<journal-meta>
<journal-id></journal-id>
<journal-title-group>
</journal-title-group>
<issn></issn>
<publisher>
<publisher-name></publisher-name>
</publisher>
</journal-meta>
<article-meta>
<title-group>
<article-title>Gravel trenches help young street trees survive dry
summers</article-title>
</title-group>
<permissions>
</permissions>
<abstract>
Narrow gravel trenches cut the loss of young street trees from 32% to
7%. They repaid their cost.
</abstract>
</article-meta>
</front>
<body>
<sec id="introduction">
  <title>Introduction</title>
  <p>Towns plant street trees to shade pavements and to soak up storm
  water. Many of those trees never grow large enough to do either job.
  In our town, about one young street tree in three dies within four
  years of planting, most of them in July and August. Each loss costs as
  much as the first planting, and sets the street back by several
  years.</p>
  <p>The usual explanation is a lack of water. A standard planting pit
  holds about one cubic metre of soil, and the paving around it sends
  rain to the drain. Crews make up the difference with a tanker, which
  is slow, costly and easily missed in the holiday season.</p>
  <p>A gravel trench is a strip of coarse stone and compost under the
  pavement that joins several pits and takes in rain from the gutter.
  Such trenches are common in new districts, but they are rarely fitted
  to old streets, where pipes and cables leave little room. We tested
  whether narrow gravel trenches improve the survival and growth of
  young street trees in old streets, and whether they repay their
  cost.</p>
</sec>
<sec id="methods">
  <title>Methods</title>
  <table-wrap>
    <table>
      <thead>
        <tr>
          <th>Street</th>
          <th>Trees</th>
        </tr>
      </thead>
      <tbody>
        <tr>
          <td>Mill Lane</td>
          <td>20</td>
        </tr>
        <tr>
          <td>Kiln Road</td>
          <td>18</td>
        </tr>
      </tbody>
    </table>
  </table-wrap>
  <preformat>girth = tape / 3.14</preformat>
  <sec id="sites-and-planting">
    <title>Sites and planting</title>
    <p>We chose twelve residential streets that were due for new paving.
    All of them run roughly east to west and have houses of two or three
    storeys. On each street, a coin toss decided which side got a trench
    and which got standard pits. The trenches were 80 cm wide and 90 cm
    deep, with a gutter inlet every ten metres.</p>
    <p>Crews planted 240 trees in one November, half of them field
    maples and half small-leaved limes. All trees came from one nursery
    and had a girth of 16 to 18 cm. They were staked in the same way and
    watered every week during the first summer. After that, a tree was
    watered only when its soil fell below a fixed moisture level.</p>
  </sec>
  <sec id="measurements">
    <title>Measurements</title>
    <p>A probe at a depth of 40 cm logged the soil moisture beside every
    fourth tree. We counted the living trees each September for four
    years, and measured their girth one metre above the ground. Costs
    were taken from the invoices for building, watering and replanting.
    We compared the two sides of each street with a paired test.</p>
  </sec>
</sec>
<sec id="results">
  <title>Results</title>
  <sec id="survival-and-growth">
    <title>Survival and growth</title>
    <p>After four years, 93% of the trees in gravel trenches were alive,
    against 68% of the trees in standard pits. The trench side did
    better on eleven of the twelve streets. Most losses in the pits came
    in the third summer, which had no rain for 41 days. Limes suffered
    more than maples in that drought (Table 1).</p>
    <p>Surviving trees in trenches gained girth almost twice as fast as
    those in pits, at 3.1 cm a year against 1.7 cm. By the last summer
    their crowns shaded about half of the pavement at noon. The
    difference was the same for both species.</p>
  </sec>
  <sec id="water-and-cost">
    <title>Water and cost</title>
    <p>Soil in the trenches stayed moist for a median of 19 days after
    heavy rain, while soil in the pits dried out in 6 days. As a result,
    the trench trees needed only a quarter as many visits from the
    tanker. No cellar beside a trench reported new damp.</p>
    <p>A trench raised the cost of planting a tree by 45%. Savings on
    watering and replanting had repaid two thirds of that extra cost by
    the fourth year. At the same rate, the trenches would break even in
    their sixth year.</p>
  </sec>
</sec>
<sec id="discussion">
  <title>Discussion</title>
  <p>The trenches seem to work by storing rain that would otherwise run
  to the drain, which carries young trees through dry spells of two to
  three weeks. They also give the roots more room, and our trial cannot
  separate the two effects. The single street where the trench did no
  better had blocked inlets for most of one summer.</p>
  <p>The trial has other limits. It covered one town, two species and
  only four years of a life that should last for eighty. Road salt
  enters the trenches with the gutter water, and it may do harm in
  places with harder winters than ours.</p>
</sec>
<sec id="conclusion">
  <title>Conclusion</title>
  <p>Narrow gravel trenches cut the loss of young street trees from
  about one in three to fewer than one in ten, and nearly doubled their
  growth. We recommend building gravel trenches whenever an old street
  is repaved, and clearing their inlets every spring.</p>
</sec>
<sec id="acknowledgements">
  <title>Acknowledgements</title>
  <p>We thank the planting crews, and the residents who let us read the
  probes outside their doors.</p>
</sec>
<sec id="acknowledgements-1">
  <title>Acknowledgements</title>
  <p>We thank the crews of the parks department for four summers of
  watering.</p>
</sec>
<sec id="references">
  <title>References</title>
  <p>Roe, A. 1999. Trees in old streets. Town Forestry 12: 4–19.</p>
  <p>Vale, B. and Moss, C. 2011. Stone beds under paving. Soil Notes 3:
  40–52.</p>
</sec>
</body>
<back>
</back>
</article>
