from typing import Any

from django import forms

from annotator.models import Campaign
from annotator.selectors.campaigns import campaigns_of, variants_of
from frontend.forms.base import Form


class NameForm(Form):
    name = forms.CharField(max_length=200)


class CampaignField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Any) -> str:
        return f"{obj.name} ({obj.comments:,})"


class MergeForm(Form):
    def __init__(self, campaign: Campaign, data: Any) -> None:
        super().__init__(data)
        others = campaigns_of(campaign.docket).exclude(pk=campaign.pk)
        self.fields["into"] = CampaignField(
            others, label="Merge into", empty_label="Choose a campaign"
        )


class VariantsForm(Form):
    def __init__(self, campaign: Campaign, data: Any) -> None:
        super().__init__(data)
        self.fields["variants"] = forms.ModelMultipleChoiceField(
            variants_of(campaign), error_messages={"required": "Tick at least one version."}
        )
