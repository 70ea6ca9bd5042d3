from pydantic import BaseModel, Field


class Supplier(BaseModel):
    name: str = Field(description="The company that issued the invoice, not the customer.")
    city: str
