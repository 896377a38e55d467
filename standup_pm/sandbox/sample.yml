# The team behind a city's shared bikes. The people, the company and every message are invented.
#
# Days are working days, counted from the newest standup, which may be any weekday. In a text, `{day 4}` becomes that
# day's date and `{weekday 4}` its name. A name says which day is meant only within four days of its message, and
# "tomorrow" may be a Saturday, so use a date for anything else.
#
# "Noor replies" goes in the thread of the message before it. "Obi starts outage" names a thread, so that
# "Noor replies in outage" can return to it later.
#
# The digest leads with five risks, and Ines's wait for the carrier must stay among them to show Obi's earlier fix.
# With fewer plans for "today", the bot takes the team for a weekly one, and Tomas's geofences are no longer a stall.
channel: standup
manager: Noor
engineers: [Ines, Tomas, Keiko, Obi, Lena, Ravi, Sana]

decisions:
  - Noor: Lock firmware goes to 50 pilot bikes for a week before it goes to the whole fleet, because a bad update strands riders
  - Tomas: We host our own routing engine instead of buying directions, because no provider knows the cycle lanes
  - Lena: Raw GPS traces are deleted after 30 days and only station-to-station counts are kept

# Each change to a ticket in Jira or a pull request in GitHub.
tracker:
  - {day: -75, ticket: BIKE-3, title: Move the trip database to its own server, assignee: Obi}
  - {day: -61, ticket: BIKE-3, state: done}
  - {day: -68, ticket: BIKE-5, title: Turn-by-turn directions on the handlebar display, assignee: Tomas}
  - {day: -50, ticket: BIKE-5, state: done}
  - {day: -60, ticket: BIKE-6, title: Cold-weather battery cut-off in the lock, assignee: Ines}
  - {day: -49, ticket: BIKE-6, state: done}
  - {day: -52, ticket: BIKE-8, title: Spare parts inventory for the workshop, assignee: Ravi}
  - {day: -40, ticket: BIKE-8, state: done}
  - {day: -40, ticket: BIKE-11, title: Apple Pay at the station kiosk, assignee: Keiko}
  - {day: -34, ticket: BIKE-11, state: done}
  - {day: -33, ticket: BIKE-14, title: Solar charging telemetry for the docks, assignee: Obi}
  - {day: -26, ticket: BIKE-14, state: done}
  - {day: -30, ticket: BIKE-17, title: Rebalancing routes for the morning van, assignee: Lena}
  - {day: -24, ticket: BIKE-17, state: done}
  - {day: -6, ticket: BIKE-31, title: Theft tracking over the bike's modem, assignee: Ines, state: doing}
  - {day: -6, ticket: BIKE-38, title: Retries for failed card payments, assignee: Sana, state: doing}
  - {day: -3, ticket: BIKE-40, title: Gift codes for day passes}
  - {day: -2, pull: "bikes/app#412", title: Dock availability endpoint, assignee: Keiko, reviewer: Obi}

suggestions:
  - {title: See what is at risk, person: Noor, send: true, text: /pm digest}
  - {title: Ask who should take a task, person: Noor, send: true, text: /assign Blind riders cannot get past the unlock screen}
  - {title: "…when the expert is away", person: Noor, send: true, text: /assign Workshop scanner misreads scratched QR stickers}
  - {title: "…when nobody has done it", person: Noor, send: true, text: /assign Negotiate the lease for the new warehouse}
  - {title: Ask if the date will hold, person: Noor, send: true, text: "@pm will we make the date?"}
  - {title: See the release in full, person: Noor, send: true, text: /pm milestones}
  - {title: Prepare the retro, person: Noor, send: true, text: /pm brief retro}
  - {title: Ask why a date moved, person: Noor, send: true, text: "@pm why did Nightjar slip?"}
  - {title: "Prepare a 1:1", person: Noor, send: true, text: "/pm brief 1:1 @Obi"}
  - {title: Write an update for the boss, person: Noor, send: true, text: /pm brief update}
  - {title: See what needs you, person: Noor, send: true, text: /pm brief me}
  - {title: Catch up after time off, person: Tomas, send: true, text: /pm brief catch-up}
  - {title: Meet the team, person: Sana, send: true, text: /pm brief new}
  - {title: Ask about the past, person: Ines, send: true, text: "@pm has anyone been cut off by the mobile carrier before?"}
  - {title: Ask about a decision, person: Keiko, send: true, text: "@pm how long do we keep GPS data?"}
  - {title: Ask about a ticket, person: Noor, send: true, text: "@pm where are we with BIKE-31?"}
  - {title: See the linked trackers, person: Noor, send: true, text: /pm link}
  - {title: Hear that a ticket disagrees, person: Sana, opens: messages, text: "As Sana, who left hers open"}
  - {title: See who has room, person: Noor, send: true, text: /pm workload}
  - {title: Look back at last week, person: Noor, send: true, text: /pm review last week}
  - title: Post an update
    person: Keiko
    text: "Unblocked, Obi reviewed the dock availability endpoint. Today I'm showing free docks on the station card"
  - {title: Give someone an action item, person: Noor, text: "@Tomas can you draft the parking warning by Friday?"}
  - {title: Record a decision, person: Noor, text: /decide No lock firmware releases on Fridays}
  - {title: Read a private nudge, person: Obi, opens: messages, text: "As Obi, who has too much on"}
  - {title: Open App Home, person: Ines, opens: home, text: "As Ines, who is blocked"}
  - {title: Collect standups, person: Noor, send: true, text: /pm set collect on}
  - {title: "…and answer tomorrow's reminder", person: Keiko, opens: messages, text: "As Keiko, once the clock has moved on"}
  - {title: Change the settings, person: Noor, send: true, text: /pm settings}

days:
  -19:
    - Noor: >-
        Morning all. The next release has a name, Nightjar, and it goes out on {day -1}. It's theft tracking in the lock
        (Ines), free docks on the station card (Keiko) and the new no-parking geofences (Tomas).
    - Tomas replies: A bird famous for being impossible to find. For the theft tracking release. Bold.
    - Ines: "Yesterday: finished signed over-the-air firmware images\nToday: firmware rollback in the bootloader\nBlockers: none"
    - Keiko: Morning! I finished the VoiceOver labels for the unlock flow 🎉 Today I'm working on the screen reader announcement when the bike unlocks.
    - Tomas: I'm working on the cycle lane map import from the council's files. Should be done by {weekday -17}. How hard can it be.
    - Obi: shipped the remote reboot command for docks. working on 4G modem failover now
    - Ravi: Morning from the workshop! I finished QR code scanning in the mechanics' app. Nobody has thrown a phone yet.
    - Lena: Today I'm working on the hourly demand forecast for each station.
  -18:
    - Obi: ugh. blocked, the carrier suspended the SIM cards in the test docks
    - Noor replies: Shout if you want me to ring them.
    - Lena: I finished the hourly demand forecast for each station. The error is 12% on dry days and 31% on wet ones. Today I'm working on adding weather to the model.
    - Ravi: I'm waiting on the print shop for the weatherproof QR stickers. The paper ones last about two showers.
    - Ines: The lock test rig lost its USB connection overnight and took the whole run with it. I replugged it.
    - Keiko: Today I'm still working on the screen reader announcement. I've heard my phone say "bike unlocked" about 400 times.
  -17:
    - Keiko: Shipped the screen reader announcement when the bike unlocks! Our blind tester got a bike out on her first try and I nearly cried.
    - Tomas: The cycle lane map import is taking longer than I thought, because the council's files mix two coordinate systems. It will be done by {weekday -14}.
    - Lena starts van: Should the night van swap batteries at 20% or at 30%? At 20% it makes a third fewer stops.
    - Ravi replies: The crew would love fewer stops.
    - Noor replies: OK, we've decided that the night van swaps batteries at 20% charge.
    - Obi: still blocked, the carrier suspended the SIM cards in the test docks. i know their hold music by heart
    - Ines: "Today: firmware rollback in the bootloader\nBlockers: none"
  -16:
    - Obi: fixed the suspended SIM cards by moving them to the pooled data plan in the carrier portal. no blockers now
    - Ines: "Yesterday: finished firmware rollback in the bootloader\nToday: tamper alarm from the accelerometer\nBlockers: none"
    - Keiko: I'm working on the high contrast theme for low vision riders today. Our brand green fails every check there is 🙈
    - Obi: who left a tandem in the meeting room
    - Ravi replies: It's a test fixture. Mostly.
    - Lena: Today I'm still working on adding weather to the model. Did you know that drizzle puts off more riders than cold does?
  -15:
    - Ravi: The weatherproof QR stickers arrived from the print shop, so I'm unblocked. Today I'm working on a torch toggle for scanning QR codes in dim workshops.
    - Lena: I finished adding weather to the model. The error on wet days is now 14%. Next I'm working on the battery swap list for the night van.
    - Obi: finished 4G modem failover. starting on the public station status feed
    - Ines: Today I'm also working on the battery gauge calibration.
    - Tomas: I'm off on {day -12}, back on {day -11}. Please don't move any streets.
  -14:
    - Ines: The lock test rig lost its USB connection again. Second night wasted. I swapped the cable.
    - Ravi replies: Is it on the same socket as my compressor, by any chance?
    - Ines: I finished the battery gauge calibration.
    - Keiko: Finished the high contrast theme! Now I'm working on haptic feedback on unlock, so expect some buzzing from my desk.
    - Keiko: Do we keep supporting Android 8? It's behind half of our Bluetooth pairing bugs.
    - Lena replies: It accounts for 0.6% of rides, and falling.
    - Ines replies: No objection. Those riders can still unlock with a card.
    - Noor replies: OK, let's go with Android 9 as the minimum version, since Android 8 is under 1% of rides.
    - Obi: today i'm working on the public station status feed
  -13:
    - Tomas: Finished the cycle lane map import, a mere four days late. I converted every district's coordinates by hand.
    - Ravi: Shipped the torch toggle for scanning QR codes. I'm working on offline mode for the mechanics' app next, since the basement has no signal.
    - Ines: "Yesterday: finished the tamper alarm from the accelerometer\nToday: NFC tap to unlock\nBlockers: none"
    - Noor: Cake in the kitchen for the millionth ride 🍰
    - Lena replies: Strictly it was ride 1,000,212, but I will allow it.
  -12:
    - Obi starts outage: "incident: 140 docks offline since 07:40, riders can't return bikes. looking now"
    - Keiko replies: Support has 60 calls already 😬 I put a banner up in the app.
    - Ines replies: Locks are healthy. The docks fail at the handshake with the broker.
    - Obi replies: found it. the dock outage was caused by an expired TLS certificate on the MQTT broker. the renewal emails went to a mailbox nobody reads
    - Obi replies: fixed the dock outage by renewing the broker certificate and rebooting the docks remotely. all 140 back, just under two hours down
    - Noor replies: Thank you, Obi. @Obi can you add an expiry alert for certificates by {weekday -9}?
    - Noor replies: "@Keiko can you refund the riders who were overcharged by {weekday -10}?"
    - Noor replies: "@Obi can you write the dock outage runbook by {day -3}? Then it isn't all in your head."
    - Lena replies: Someone should audit the certificates on the payment terminals too.
  -11:
    - Tomas: I'm back. I leave for one day and you break the docks. Today I'm starting the road closure map import, which will be done by {weekday -9}.
    - Lena: I shipped the battery swap list for the night van. Next I'm working on counting the bikes left inside no-parking geofences.
    - Ines: The lock test rig lost its USB connection a third time. Ravi was right, the voltage dips when the compressor starts.
    - Ravi: The crew collected 23 bikes that people left beside dead docks. One had a thank-you note in the basket.
    - Keiko replies: That's going on the fridge 🥹
  -10:
    - Keiko replies in outage: I refunded the riders who were overcharged, all 312 of them.
    - Ines: Fixed the lock test rig's USB dropouts by moving it to a powered hub on its own circuit. It ran all night.
    - Ravi replies: The compressor sends its apologies.
    - Noor: >-
        Nightjar is moving from {day -1} to {day 8}, because the test rig cost us three nights of firmware testing and
        the lock still needs its week on the pilot bikes.
    - Keiko replies: Honestly relieved. Same three features?
    - Noor replies: Same three. I'd like this to be the only time we move it.
    - Lena: Today I'm still working on counting the bikes left inside no-parking geofences.
  -9:
    - Noor: Please welcome Sana, who joins us today as a backend engineer! She comes from a ticketing company, so payments will be her area, and Obi is her buddy.
    - Sana replies: Hello everyone! Very happy to be here. I apologise in advance for all the questions.
    - Keiko replies: Welcome Sana!! 🚲
    - Obi replies in outage: added the expiry alert for certificates. it pages us 30 days ahead
    - Tomas: Still on the road closure map import, now due {weekday -7}. The council's files mix two coordinate systems again, and I am somehow surprised.
    - Ines: "Yesterday: shipped NFC tap to unlock\nToday: delta updates to shrink firmware downloads\nBlockers: none"
    - Ravi: Today I'm still working on offline mode for the mechanics' app. Send a search party if I'm not out of the basement by five.
  -8:
    - Sana: My laptop is set up! Today I'm working on the VAT rounding bug in ride receipts. Is it normal that the tests take eleven minutes?
    - Obi replies: normal yes, acceptable no
    - Lena: I finished counting the bikes left inside no-parking geofences. There were 1,140 in a month, mostly by the cathedral.
    - Ravi: Finished offline mode for the mechanics' app. Today I'm working on reprinting the scratched QR stickers.
    - Keiko: Shipped haptic feedback on unlock! Enjoy the silence. Today I'm working on the Portuguese and Arabic translations.
    - Noor: The council visit went well. They loved the cargo bikes, and the deputy mayor only hit one bollard.
  -7:
    - Obi: shipped the public station status feed. now rewiring the harbour station. seawater and cabinets don't mix
    - Lena replies in van: I have to take this back. Since we went to 20%, 46 e-bikes have died mid-ride, nearly all on the hill.
    - Ravi replies: And the crew has to fetch those, so it's no fewer stops in the end.
    - Noor replies: Then I'm reversing that. We've decided that the night van swaps batteries at 30% charge, because bikes were dying mid-ride.
    - Sana: A beginner's question, what is the difference between a dock and a station?
    - Ravi replies: A dock holds one bike and a station is a row of docks. Come down to the workshop and I'll show you the inside of one.
    - Sana replies: Yes please, thank you!
    - Sana: Today I'm still working on the VAT rounding bug in ride receipts. How can one cent be so difficult?
    - Ines: "Today: delta updates to shrink firmware downloads\nBlockers: none"
  -6:
    - Tomas: Finished the road closure map import, three days late. This time I wrote a converter. Starting on redrawing the no-parking geofences.
    - Ines: "Yesterday: shipped delta updates to shrink firmware downloads\nToday: theft tracking over the bike's modem\nBlockers: none"
    - Sana: I fixed the VAT rounding bug in ride receipts, my first merge here! Next I'm working on retries for failed card payments.
    - Keiko replies: In your first week!! 👏
    - Lena: Today I'm backtesting the demand model against last winter. I expect to be humbled.
    - Keiko: Today I'm still working on the Portuguese and Arabic translations. Every arrow in the app points the wrong way now 😅
  -5:
    - Noor starts retro: Retro time, in this thread please. What went well, what didn't, and what should we change?
    - Keiko replies: "Went well: everyone piled in on the outage, and support said the banner halved the calls."
    - Ines replies: "Went badly: I treated the test rig as bad luck twice before looking for a cause."
    - Obi replies: i'm the only one who knows the docks, so every page comes to me. that's not great
    - Tomas replies: Both of my map imports ran late for the same reason. I estimate before opening the council's files.
    - Sana replies: Everyone has been so kind, but the setup guide is two years out of date.
    - Noor replies: Thanks, all. We agreed that dock on-call rotates weekly between Obi, Ines and Sana.
    - Noor replies: "@Sana can you update the setup guide by {weekday -2}?"
    - Ravi replies: More of Sana in the workshop, please. First engineer to ask before touching the torque wrench.
    - Lena: I sent the monthly ridership figures to the council. Rides are up 9%, even with the outage.
    - Obi: still rewiring the harbour station. a gull has opinions
    - Sana: Today I'm also writing up the outage timeline.
  -4:
    - Tomas: Still on redrawing the no-parking geofences. Who drew the old ones, and were they on a bus at the time?
    - Keiko: Finished the Portuguese and Arabic translations! Now I'm working on the dock availability endpoint. Me, in the backend! Obi has enough going on.
    - Ravi: Finished reprinting the scratched QR stickers. Now I'm working on brake service reminders.
    - Keiko: Anyone up for a ride along the river on Saturday?
    - Tomas replies: Only if we stay out of my geofences.
    - Sana: I finished writing up the outage timeline. Who knew there were so many certificates?
    - Obi replies: nice one, thanks
  -3:
    - Ines: "Today: theft tracking over the bike's modem\nBlockers: the carrier suspended the SIM cards in the test bikes"
    - Noor replies: Oh no. What are they saying?
    - Ines replies: A ticket number and hold music.
    - Obi: i need a new server for the MQTT broker, 2,400 euros. waiting on @Noor to approve the budget
    - Noor replies: It's on my list, sorry. I want to see the quarter's numbers first.
    - Lena: I finished backtesting the demand model. Only slightly humbled. I'll be on holiday from {day 4} until {day 6}.
    - Keiko: Finished the dock availability endpoint! Please be gentle with me 🙈
    - Tomas: Today I'm still redrawing the no-parking geofences. The cathedral alone has eleven corners.
  -2:
    - Keiko: "I'm waiting on @Obi to review the dock availability endpoint, PR #412. Nightjar needs it 🙏"
    - Obi replies: sorry, the harbour is eating me alive
    - Tomas: Still redrawing the no-parking geofences. 90 down. I see polygons when I close my eyes.
    - Sana replies in retro: I updated the setup guide. It is half as long now!
    - Ravi: Shipped brake service reminders. I'm on holiday from {day 0} until {day 5}, so be nice to the scanner.
    - Noor replies: Enjoy it! Who should the mechanics call meanwhile?
    - Ravi replies: Ines for anything with a lock on it. The rest can wait for me.
    - Lena: Today I'm working on modelling student demand in term time.
  -1:
    - Ines: "Today: theft tracking over the bike's modem\nBlockers: still blocked, the carrier suspended the SIM cards in the test bikes"
    - Noor: How is Nightjar looking for {day 8}? Honest answers, please.
    - Ines replies: Nightjar is at risk. The pilot week has to start by {day 3}, and theft tracking is untested until the SIM cards work.
    - Tomas replies: The geofences will be tight.
    - Noor replies: Understood. The date stands for now.
    - Sana: I finished the retries for failed card payments. Today I'm working on monthly pass renewals. Wish me luck!
    - Lena replies in outage: The payment terminals still have no volunteer. Someone needs to audit the certificates on the payment terminals.
    - Keiko: The coffee machine is showing an error in Italian.
    - Tomas replies: It says it is tired. We all are.
    - Lena: I finished modelling student demand in term time. Would you believe that nobody rides before ten?
  0:
    - Ines: "Today: documenting the lock's wiring\nBlockers: still blocked, the carrier suspended the SIM cards in the test bikes. This blocks the release, Nightjar."
    - Tomas: Still on redrawing the no-parking geofences. 131 of 212. Send biscuits.
    - Keiko: "Still waiting on @Obi to review the dock availability endpoint, PR #412. Meanwhile I'm working on saving favourite stations ⭐"
    - Obi: >-
        still rewiring the harbour station. today i'm also working on flood sensor alerts. also working on the uptime figures
        for the council. haven't started the dock outage runbook. i have too much on my plate
    - Obi: still waiting on @Noor to approve the budget for the broker server
    - Lena: Today I'm working on labels for the forecast charts. I have room if anyone needs a hand.
    - Tomas: Should the app block parking inside a geofence, or only warn?
    - Lena replies: Half of the bikes left there are within five metres of the edge, so blocking would punish bad GPS.
    - Noor replies: "OK, let's go with a parking warning only. @Lena can you send the council the parking counts by {day 3}?"
