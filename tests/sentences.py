"""Sentences written for these tests, and model-labelled."""

GRAMMATICAL = """\
My neighbour keeps three goats behind her house.
Neither of the answers seems right to me.
I insist that he leave before midnight.
The colour of the harbour changes in the evening.
The color of the harbor changes in the evening.
Had we known about the strike, we would have walked.
What she needs is a week without any meetings.
Please put the boxes wherever you can find room.
There were fewer visitors than we had expected.
The woman whose bicycle was stolen has called twice.
I'd rather you didn't tell them yet.
Yesterday we cooked dinner and they washed the dishes.
Oyelaran Adébáyọ̀ teaches chemistry in Ibadan.
Write to help@school.example or see https://school.example/exams for details.
The price rose by 3.5% to $1,240 in 2019.
Mitochondria supply most of the energy that a cell uses.
Isn't it a bit late for coffee?
The sheep are grazing on the hill.
He has been living here since he was a boy.
Each of the rooms has its own balcony.
The police are looking for a tall man in a green coat.
If I were you, I would apologise.
How long does the ferry take?
She made him rewrite the whole report.
The news was better than anyone had hoped.
A quiet giraffe borrowed my umbrella.
Don't forget to water the plants.
An hour later, a European official arrived.
The children who live next door play the violin.
We look forward to seeing you in June.""".splitlines()

# (ungrammatical sentence, its correction, issue type)
UNGRAMMATICAL = [
    tuple(line.split("|"))
    for line in """\
Our two dogs barks at night.|Our two dogs bark at night.|agreement
My sister work in a hospital.|My sister works in a hospital.|agreement
They doesn't like cold weather.|They don't like cold weather.|agreement
There is three apples on the table.|There are three apples on the table.|agreement
He can speaks four languages.|He can speak four languages.|verb_form
I have never saw the ocean.|I have never seen the ocean.|verb_form
She is good at play chess.|She is good at playing chess.|verb_form
We want visit the museum.|We want to visit the museum.|verb_form
He buyed a new phone.|He bought a new phone.|verb_form
Last year we go to Chile.|Last year we went to Chile.|tense
She is best player in our team.|She is the best player in our team.|article
I ate a orange after lunch.|I ate an orange after lunch.|article
My father is engineer.|My father is an engineer.|article
It depends of the weather.|It depends on the weather.|preposition
We listened music all evening.|We listened to music all evening.|preposition
I have two brother.|I have two brothers.|noun_number
Thank you for the informations.|Thank you for the information.|noun_number
Him plays football every Friday.|He plays football every Friday.|pronoun
She sings very beautiful.|She sings very beautifully.|word_form
I don't know where is the station.|I don't know where the station is.|word_order
She very happy today.|She is very happy today.|missing_word
I am agree with your opinion.|I agree with your opinion.|extra_word
We walked to the the park.|We walked to the park.|extra_word
I recieved your letter today.|I received your letter today.|spelling
The hotel was very confortable.|The hotel was very comfortable.|spelling
They lost there keys again.|They lost their keys again.|spelling
My friend and i study together.|My friend and I study together.|capitalisation
We speak english at school.|We speak English at school.|capitalisation
However we decided to stay at home.|However, we decided to stay at home.|punctuation
This books are too heavy.|These books are too heavy.|agreement""".splitlines()
]
