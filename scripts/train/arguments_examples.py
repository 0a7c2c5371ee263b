"""Comments on invented proposals, written and labelled by a model, to show what a main claim is.

CDCP's comments come from a discussion, and few take a position on the rule. Here a comment is a
block, "|" parts its sentences, "¶" its paragraphs, and "*" marks a main claim or its restatement.
"""

EXAMPLES = {
    "Close the county road through the canyon to motor vehicles from May to October.": """
I have lived at the top of the canyon for 31 years.|*I am strongly opposed to the summer
closure.|The detour adds forty minutes each way.|An ambulance would have to take it too.

*Closing the road for six months is going to be a disaster for the people who live here.|There is
one other way out and it floods.|Last June it was under water for a week.|Has anyone thought about
fire?

The canyon is jammed every weekend.|Cars park on the shoulder and children walk in the
lane.|Somebody is going to get killed.|*Please go ahead with the closure.

We were promised a bypass years ago.|Now they are backing out of it.|*The county needs to build the
bypass before it closes anything.|Otherwise the whole town pays for their bad planning.

*This is absurd!|Who came up with it?|We pay taxes for that road and we use it every day.|Shame on
you.

My wife and I own a small inn on the river.|Most of our guests arrive by car.|It is my
understanding that the road would be shut from May to October.|That is our entire season.|*I would
suggest closing it on weekends only.|That would be fair to everyone.

*Drivers should have at least the same access as cyclists.|The road was there first.|Cyclists can
choose another trail, but residents cannot choose another home.

Have you ever tried the detour in a truck?|It is narrow and steep.|Trucks have to back up for each
other.|*Six months without the road is simply not workable.|Think about it.

*Keep the road open.|Businesses depend on it.|Property values will fall and jobs will be lost.|Do
your job!

I ride the canyon twice a week.|I have been run off the road three times.|*A season without cars
would be a wonderful thing for this valley.|Other towns have done it and their shops did fine.

As a retired deputy I have worked many wrecks there.|Drivers must watch for rocks, bikes and deer
all at once.|The shoulder is crumbling.|*The best solution would be a shuttle with a permit for
residents.|It would cost less than the closure.

*The proposed closure will create a serious safety hazard.|Traffic will back up onto the
highway.|People will get impatient and take chances.|There will be accidents.

I understand that the trails are crowded.|*But shutting residents out of their own road is not the
answer.|We did not cause the crowds.|The tour companies did.

There are many reasons to worry here.|1. Response times will double.|2. Deliveries will stop.|3.
The school bus has no other route.|*For these reasons the plan should be dropped.

*How can you even consider putting a private race promoter ahead of the people who live here?|They
bring nothing to this town.|You are supposed to work for us.

The road is old and needs work.|I drive it daily.|*If the promoter wants it to themselves, let them
pay for a new one.|It is only common sense.

*I think two days a week would be more reasonable.|Imagine the fuel wasted on that detour.|Also,
many older people cannot drive it at night.|Poor planning!

*I am very concerned that the closure will cut off emergency services.|My neighbor has a heart
condition.|Minutes matter.|I hope you understand.
""",
    "Require warning labels and an age limit for energy drinks.": """
*No to this rule.|Adults can read a can.|The government has no business in my refrigerator.

I am a pediatric nurse.|We see teenagers with racing hearts every month.|One boy had drunk five
cans before a game.|*I fully support an age limit.|It will save lives.

*Do not do this.|There is no evidence that labels work.|Coffee has more caffeine.|*Leave us alone!

These drinks are poison.|Nobody knows the long term effects.|The companies only care about
money.|*They should never be sold to children.

*Parents should decide what their kids drink, not the government.|I know my children best.|They are
healthy and active.|Stop treating us like fools.

Studies show that caffeine disturbs sleep in adolescents.|Poor sleep lowers grades.|A survey in our
district found that a third of pupils drink them daily.|*Please finalize the rule as soon as
possible.

*Great idea and long overdue.|My son was hooked at thirteen.|I wish there had been a label then.

I run a corner store.|Checking ID for a soda will slow the line and anger customers.|I must already
card for tobacco and lottery.|*Small shops ought to be exempt.|We cannot afford the fines.

*There is no need for an age limit.|Serious reactions are extremely rare.|The data do not show any
trend.|This is about control and not about health.

Enough is enough.|*Protect our children and get these products out of schools.|They are marketed
with cartoons.|You know it and we know it.

Dr. Amsel said that the risk is tiny.|Other countries looked at it and did nothing.|*I do not agree
with the proposed labels.|They will just make the cans look cool.

*We do not want this and we will not accept it.|It violates our freedom of choice.|What is next,
sugar?

Labels are a start.|However, few teenagers read them.|*The agency should also cap the caffeine in a
can.|A cap works whether or not anyone reads.|Canada has had one for years.

*Vote yes!|Kids are getting sick.|Do the right thing.

Please note that I am not employed by any manufacturer.|I have studied caffeine for twenty
years.|*In my opinion the threshold in the proposal is far too low.|It would catch iced
tea.|Consumers would learn to ignore the warning.

*The government has no authority to tell a family what to buy.|I am seventeen and I work nights.|I
have never had a problem.
""",
    "Extend the time that seasonal farm workers may stay, and raise their minimum wage.": """
*I strongly support this proposal.|Farms cannot find enough hands.|Fruit rots on the trees.|A
longer stay benefits both growers and workers.

I graduated in agronomy and could not find a job for two years.|Employers prefer cheap labor.|Wages
have been flat for a decade.|*We need to hire our own citizens first.

*The extension will greatly benefit the economy.|Workers pay taxes and spend money here.|They do
not take jobs from anyone.|For example, our packing house advertised for months and nobody applied.

Awesome news!|These people work harder than anybody.|They deserve some security.|*It is an
excellent rule and I hope it passes.

*We really need the longer season.|Pruning starts in January and harvest ends in November.|Training
a new crew costs us thousands.

Our family has farmed since 1948.|Labor is half of our costs.|¶*We support the longer stay.|It lets
us keep experienced crews.|¶*We oppose the wage increase.|Prices are set by imports.|We could not
pass the cost on.

*Totally against it.|The program is full of abuse.|Inspectors never show up.|Why reward that?

The notice runs to 300 pages.|It came out in the middle of harvest.|Most growers have not had time
to read it.|*We request a 60 day extension of the comment period.

Workers live six to a room.|Many have no clean water.|A raise does nothing about that.|*I would
like to see housing inspections added to the rule.

I came here on this visa myself.|Every year I had to leave just when the work was best.|*Personally
I agree with the change because it gives families stability.|Many of my friends feel the same.

*This rule is a slap in the face to American workers.|Millions are unemployed.|Their own countries
should look after them.|Charity starts here.

Some say that machines will replace pickers.|But no machine can pick a ripe peach.|*The country
needs these workers and should make it easier for them to stay.
""",
    "Permit a gravel mine and a haul road beside the wildlife refuge.": """
My name is Pat and I volunteer at the refuge.|Cranes nest within sight of the pit.|Blasting will
drive them away.|*I urge you to deny the permit.|Once the marsh is gone it is gone.

*I am writing to express my support for the mine.|Our town needs the jobs.|Gravel is now trucked
ninety miles.|The company has been a good neighbor.

I am writing about the gravel mine.|I read about it in the paper.|*It would ruin the only quiet
place we have left.|I take my grandchildren there.|They love the herons.

The study counted birds on two days in February.|The migration is in April.|It ignores groundwater
altogether.|*A full environmental impact statement must be prepared.

*Why not put the haul road on the east side?|There is an old rail bed there.|Nobody lives along it.

Wells in this area are shallow.|Mine went dry in 2019.|The pit would pump a million gallons a
day.|Where do they think that water comes from?|*Do not approve this.

*Wildlife has to come before corporate profit.|The refuge belongs to all of us.|It was set aside
for a reason.|Money talks, I guess.

I have no problem with mining.|My father was a miner.|*All I ask is that trucks be kept off the
road during school hours.|The bus stop is on a blind curve.

*Eighty trucks a day on that road is an accident waiting to happen.|It has no shoulder.|You have to
pull into the ditch to let one by.|In fog you cannot see a thing.

The law protects wetlands.|The permit would fill twelve acres of them.|*Issuing it would violate
the Clean Water Act.|We will go to court if we have to.

Dust carries for miles.|My daughter has asthma.|We moved here for the air.|*Find another site.

*The mine should be approved without further delay.|It has been studied for six years.|Every agency
has signed off.|A few loud people should not hold up the rest of us.|*Approve it.
""",
    "Revise the reporting, audit and disclosure requirements for community lenders.": """
The Lenders Council represents 400 institutions in 30 states.|Our members serve rural
borrowers.|The Council shares the Bureau's goal of transparency.|¶*The Council opposes the proposed
rule in its current form.|It rests on cost estimates that are ten years old.|¶Section 4 would
require quarterly reports.|Most members have fewer than five employees.|Each report takes about
sixty hours.|Staff must compile the data by hand.|*We recommend that the Bureau require annual
reports instead.|¶The audit provision duplicates state law.|Under the statute, lenders must already
retain an outside auditor.|A second audit would add nothing.|*The Bureau should accept a state
audit as satisfying section 7.|¶We hope to be a partner as the work proceeds.

On March 3 the Bureau published a notice seeking comment.|The notice states that lenders should
disclose all fees.|These comments address three topics.|¶*We commend the Bureau and support the
disclosure requirements.|Borrowers cannot compare loans today.|Our survey found fees under eleven
different names.|¶The proposal exempts loans under $500.|Those loans carry the highest rates.|As
the court explained, an agency "must examine the relevant data."|The record contains no data on
small loans.|*Accordingly, we urge the Bureau to remove the exemption.|Doing so would protect two
million people.

Our company has invested heavily in compliance.|We are committed to fair lending.|We support many
community programs.|¶*The proposed timeline is not achievable.|Vendors need eighteen months to
change their software.|Testing must then be completed.|*We respectfully request that the effective
date be delayed by two years.|¶The term "affiliate" is not defined.|It could be read to include a
landlord.|It should be noted that other rules define it narrowly.|*The final rule should clarify
that the term requires common ownership.

The 2015 amendments broadened the definition of a branch.|As a result, every kiosk must file its
own return.|This was never the intent of Congress.|*We believe that the earlier definition should
be restored.|¶The guidance on records was issued without notice.|It conflicts with state privacy
law.|Institutions are caught in between.|*The Association strongly urges the Department to rescind
the guidance.|¶We stand ready to assist.

Part I explains the legal background.|Part II reviews the economic literature.|¶*The Bureau
correctly concludes that disclosure lowers prices, and it should finalize the rule.|Numerous
studies confirm the effect.|Economists generally agree that costs should be discounted.|The Act
requires that the agency consider benefits to consumers.|¶The analysis omits the value of time
saved.|That value is substantial.|*The Bureau should quantify these savings in its final
analysis.|It could use the method that it applied in 2019.|This would be consistent with its own
guidelines.

Three different forms ask for the same figure.|Each defines it differently.|The public is
confused.|*Recommendation: Adopt a single form and one set of definitions.|That would require the
states to cooperate.|¶Transfers between lenders take weeks.|Borrowers pay interest twice in the
meantime.|*Lenders should be required to complete a transfer within five days.
""",
    "Allow airlines to charge for seat selection, and shorten the window for refunds.": """
I fly every week for work.|Fees are already out of control.|Last month I paid $90 to sit by my own
child.|*Families should be seated together for free.

*I object to shortening the refund window.|Plans change.|Airlines take weeks to pay us back.|Why
should we get only a day?

*Twelve hours is not enough time.|People sleep.|People work double shifts.|By the time you notice a
mistake it will be too late.

Airlines got billions from taxpayers.|Service has only got worse.|*Now you want to hand them even
more, and that is just wrong.|Unbelievable.

Fares have fallen for thirty years.|Unbundling is the reason.|I never pick a seat and I like paying
less.|*So I am in favor of letting them charge.

*Please reconsider this change.|My mother uses a wheelchair and needs the aisle.|She lives on a
fixed income.|Please think about people like her.

It is a hard problem.|Carriers need to make money.|Passengers need to know the price.|*A fair
compromise would be to show every fee on the first screen.|Hotels do this already.

*I don't see any benefit to passengers in this proposal.|It was written by lobbyists.|I have called
my senator.|We will remember in November.

*The current rule works fine and should be left as it is.|I have used it twice.|Both times the
refund came quickly.

I was a gate agent for nine years.|When families are split up we have to beg people to
move.|Flights leave late.|*This plan is only going to make the delays worse.
""",
}
